#!/usr/bin/env node
import { addLoopCommands } from "@toolrail/loop";
import { defineServeCommand } from "@toolrail/serve-command";
import { runProgram } from "@toolrail/terminal";
import { Command } from "commander";
import { description, version } from "../package.json";
import { addAskCommand } from "./commands/ask.ts";
import { addBrowseCommands } from "./commands/browse.ts";
import { addCallCommands } from "./commands/call.ts";
import { addCatalogCommands } from "./commands/catalog.ts";
import { addEvalCommand } from "./commands/eval.ts";
import { addGradeCommand } from "./commands/grade.ts";
import { addLoginCommands } from "./commands/login.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addMemoryCommands } from "./commands/memory.ts";
import { addOperatorCommands } from "./commands/operate.ts";

const program = new Command("toolrail").description(description).version(version);
addBrowseCommands(program.commandsGroup("Use tools:"));
addCallCommands(program);
addMcpCommand(program, version);
defineServeCommand(program.command("serve"));
addOperatorCommands(program.commandsGroup("Watch over writes:"));
addCatalogCommands(program.commandsGroup("Keep the catalog:"));
addLoginCommands(program);
addGradeCommand(program);
addAskCommand(program.commandsGroup("Run agents:"));
addMemoryCommands(program);
addEvalCommand(program);
addLoopCommands(program.command("loop"));
program.commandsGroup("Help:").helpCommand("help [command]", "show a command's arguments and options");
program.addHelpText(
  "after",
  `
To start:
  toolrail add URL_OR_FILE           an API's OpenAPI document
  toolrail search "what you want"    gives a call to copy
  toolrail mcp --print-config        gives the same to an MCP client

The catalog, config.yaml and .env are in TOOLRAIL_HOME, else ~/.toolrail.`,
);
void runProgram(program);
