#!/usr/bin/env node
import { version } from "@toolrail/server";
import { runProgram } from "@toolrail/terminal";
import { Command } from "commander";
import { defineServeCommand } from "./index.ts";

const program = new Command("toolrail-server").version(version);
defineServeCommand(program);
void runProgram(program);
