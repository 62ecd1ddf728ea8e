#include "program/tool.h"

#include "sandbox/process.h"

static const struct process_limits quick_limits = {10000, 40000, TOOL_MEMORY_BYTES};

static bool capture(void *context, int stream, const char *bytes, size_t length)
{
    struct tool *tool = context;
    struct buffer *kept = stream == PROCESS_STDOUT ? tool->output : tool->errors;
    if (!kept)
        return true;
    size_t room = kept->length < tool->most_bytes ? tool->most_bytes - kept->length : 0;
    buffer_append(kept, bytes, length < room ? length : room);
    tool->overflowed |= stream == PROCESS_STDOUT && length > room;
    return true;
}

bool tool_run(struct tool *tool, const struct program *program, const struct sandbox *sandbox,
              struct error *error)
{
    struct process process = {
        .kind = tool->runs_as_test ? INIT_TEST : INIT_COMPILE,
        .arguments = tool->command->items,
        .environment = program->environment.items,
        .input = tool->input,
        .limits = tool->limits.cpu_ms ? tool->limits : quick_limits,
        .on_output = capture,
        .context = tool,
    };
    bool ran = process_run(&process, sandbox, error);
    tool->end = process.end;
    return ran;
}

bool tool_succeeded(const struct tool *tool)
{
    return tool->end.cause == END_EXITED && tool->end.code == 0;
}
