#!/usr/bin/env node
import { runProgram } from "@toolrail/terminal";
import { Command } from "commander";
import { version } from "../package.json";
import { defineServeCommand } from "./index.ts";

const program = new Command("toolrail-server").version(version);
defineServeCommand(program);
await runProgram(program);
