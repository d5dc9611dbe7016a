import type { Command } from "commander";

export function addDiscoveryCommands(_program: Command): void {}
