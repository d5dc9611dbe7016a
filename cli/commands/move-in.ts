import type { Command } from "commander";

export function addMoveInCommands(_program: Command): void {}
