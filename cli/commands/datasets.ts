import type { Command } from "commander";

export function addDatasetCommands(_program: Command): void {}
