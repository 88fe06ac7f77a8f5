#!/usr/bin/env node
// Here before the first build, so that the workspace can link it.
import "../dist/bin/toolrail-server.js";
