#include "server/loop_executor.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "system/paths.h"
#include "wire/protocol.h"

enum { GRACE_MS = 2000, READ_SIZE = 64 << 10 };

struct child {
    uv_process_t process;
    uv_pipe_t to, from;
    uv_timer_t deadline;
    uv_write_t write;
    int open_handles;
    struct child_spec spec;
    struct buffer output;
    bool failed;
    struct error failure;
};

static void on_closed(uv_handle_t *handle)
{
    struct child *child = handle->data;
    if (--child->open_handles > 0)
        return;
    child->spec.on_ended(child->spec.context, child->failed ? NULL : &child->output,
                         &child->failure);
    buffer_deinit(&child->spec.input);
    buffer_deinit(&child->output);
    free(child);
}

static void close_once(void *handle)
{
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void close_all(struct child *child)
{
    close_once(&child->process);
    close_once(&child->to);
    close_once(&child->from);
    close_once(&child->deadline);
}

static void fail(struct child *child, const char *how, const char *detail)
{
    if (!child->failed)
        error_set(&child->failure, "system", "%s%s", how, detail);
    child->failed = true;
}

static void fail_to_start(struct child *child, int status)
{
    bool passing =
        status == UV_EMFILE || status == UV_ENFILE || status == UV_ENOMEM || status == UV_EAGAIN;
    error_set(&child->failure, passing ? CHILD_SHORTAGE : CHILD_MISSING, "could not start: %s",
              uv_strerror(status));
    child->failed = true;
}

static void on_exited(uv_process_t *process, int64_t status, int signal)
{
    struct child *child = process->data;
    char number[24];
    if (signal)
        fail(child, "died: ", strsignal(signal));
    else if (status)
        fail(child, "exited with ", text_format(number, sizeof number, "%d", (int)status));
    close_once(process);
    if (child->failed || uv_is_closing((uv_handle_t *)&child->from))
        close_all(child);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    *space =
        uv_buf_init(buffer_reserve(&((struct child *)handle->data)->output, READ_SIZE), READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *space)
{
    (void)space;
    struct child *child = stream->data;
    child->output.length += length > 0 ? (size_t)length : 0;
    if (child->output.length > LIMIT_MESSAGE_BYTES)
        fail(child, "printed too much", "");
    else if (length >= 0)
        return;
    close_once(stream);
    if (uv_is_closing((uv_handle_t *)&child->process))
        close_all(child);
}

static void on_written(uv_write_t *write, int status)
{
    (void)status; /* a child that did not get it all says so by how it ends */
    buffer_deinit(&((struct child *)write->handle->data)->spec.input);
}

static void on_deadline(uv_timer_t *timer)
{
    struct child *child = timer->data;
    fail(child, "did not finish in time", "");
    if (uv_is_closing((uv_handle_t *)&child->process))
        close_all(child);
    else
        kill(-child->process.pid, SIGKILL);
}

static int spawn(struct child *child, uv_loop_t *loop, const char *program)
{
    uv_stdio_container_t streams[] = {
        {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&child->to},
        {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&child->from},
        {.flags = UV_INHERIT_FD, .data.fd = STDERR_FILENO},
    };
    uv_process_options_t options = {
        .file = program,
        .args = (char *[]){(char *)program, NULL},
        .flags = UV_PROCESS_DETACHED, /* a process group of its own, to be killed as one */
        .stdio = streams,
        .stdio_count = LENGTH_OF(streams),
        .exit_cb = on_exited,
    };
    return uv_spawn(loop, &child->process, &options);
}

static struct child *start_program(uv_loop_t *loop, const char *program, struct child_spec spec)
{
    struct child *child = memory_new(1, sizeof *child);
    *child = (struct child){.open_handles = 4, .spec = spec};
    uv_pipe_init(loop, &child->to, 0);
    uv_pipe_init(loop, &child->from, 0);
    uv_timer_init(loop, &child->deadline);
    child->process.data = child->to.data = child->from.data = child->deadline.data = child;

    int status = spawn(child, loop, program);
    if (status < 0) {
        fail_to_start(child, status);
        close_all(child);
        return child;
    }
    uv_buf_t bytes = uv_buf_init(child->spec.input.data, (unsigned)child->spec.input.length);
    uv_write(&child->write, (uv_stream_t *)&child->to, &bytes, 1, on_written);
    uv_read_start((uv_stream_t *)&child->from, on_allocate, on_read);
    uv_timer_start(&child->deadline, on_deadline, spec.deadline_ms, 0);
    return child;
}

static struct child *start_child(void *loop, struct child_spec spec, struct error *error)
{
    char *program = paths_program("hanoi-runner", error);
    if (!program) {
        buffer_deinit(&spec.input);
        return NULL;
    }
    struct child *child = start_program(loop, program, spec);
    free(program);
    return child;
}

/* The end of its input is what asks it to stop. */
static void cancel_child(struct child *child)
{
    if (uv_is_closing((uv_handle_t *)&child->to))
        return;
    close_once(&child->to);
    uv_timer_start(&child->deadline, on_deadline, GRACE_MS, 0);
}

struct queued_task {
    uv_work_t work;
    struct task task;
};

static void run_task(uv_work_t *work)
{
    const struct queued_task *queued = work->data;
    queued->task.run(queued->task.context);
}

static void finish_task(uv_work_t *work, int status)
{
    (void)status;
    struct queued_task *queued = work->data;
    queued->task.finish(queued->task.context);
    free(queued);
}

static void start_task(void *loop, struct task task)
{
    struct queued_task *queued = memory_new(1, sizeof *queued);
    *queued = (struct queued_task){.work.data = queued, .task = task};
    uv_queue_work(loop, &queued->work, run_task, finish_task);
}

struct executor loop_executor(uv_loop_t *loop)
{
    return (struct executor){.start_task = start_task,
                             .start_child = start_child,
                             .cancel_child = cancel_child,
                             .context = loop};
}
