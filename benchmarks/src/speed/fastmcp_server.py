"""Serves an OpenAPI document with FastMCP, on stdio or, given a port, over HTTP."""

import json
import os
import sys

import httpx2
from fastmcp import FastMCP

document, base_url, *port = sys.argv[1:]
client = httpx2.AsyncClient(base_url=base_url, headers={"authorization": f"Bearer {os.environ['TOKEN']}"})
with open(document, encoding="utf-8") as file:
    server = FastMCP.from_openapi(json.load(file), client=client, validate_output=False)

if port:
    server.run(transport="http", host="127.0.0.1", port=int(port[0]), json_response=True, log_level="error")
else:
    server.run()
