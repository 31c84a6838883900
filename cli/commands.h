/* The subcommands. Each takes its own name in argv[0] and returns an exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

int command_explain(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_llvm(int argc, char **argv);
int command_stub(int argc, char **argv);
int command_conform(int argc, char **argv);
int command_constant(int argc, char **argv);
int command_shuffle(int argc, char **argv);
int command_outline(int argc, char **argv);
int command_targets(int argc, char **argv);

#endif
