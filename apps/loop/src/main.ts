#!/usr/bin/env node
import { runProgram } from "@toolrail/terminal";
import { Command } from "commander";
import { version } from "../package.json";
import { addLoopCommands } from "./index.ts";

const program = new Command("toolrail-loop").version(version);
addLoopCommands(program);
void runProgram(program);
