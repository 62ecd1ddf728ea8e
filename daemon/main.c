#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/lock.h"
#include "host/log.h"
#include "host/systemd.h"
#include "server/listener.h"
#include "server/loop_executor.h"
#include "server/server.h"
#include "system/paths.h"

struct daemon {
    uv_loop_t loop;
    struct executor executor;
    int inherited_socket; /* from systemd, or -1 */
    struct listener listener;
    int state_lock;
    struct service *service;
    struct server *server;
};

static bool claim_socket(struct daemon *daemon, const struct config *config, struct error *error)
{
    if (daemon->inherited_socket >= 0)
        return listener_adopt(&daemon->listener,
                              fcntl(daemon->inherited_socket, F_DUPFD_CLOEXEC, 0), error);
    char *private = config->socket_path ? NULL : paths_private_socket(error);
    const char *path = private ? private : config->socket_path;
    bool claimed = path && listener_reserve(&daemon->listener, path, config->shared, error);
    free(private);
    return claimed;
}

static bool claim_paths(struct daemon *daemon, struct config *config, struct error *error)
{
    if (!config->state_directory)
        config->state_directory = paths_private_state(error);
    if (!config->state_directory || !claim_socket(daemon, config, error))
        return false;
    daemon->state_lock =
        lock_state_directory(config->state_directory, daemon->listener.address.sun_path, error);
    return daemon->state_lock >= 0;
}

static bool start(struct daemon *daemon, struct config *config, struct error *error)
{
    if (!config->temporary && !claim_paths(daemon, config, error))
        return false;
    daemon->executor = loop_executor(&daemon->loop);
    daemon->service = service_new(config, &daemon->executor, error);
    if (!daemon->service)
        return false;
    daemon->server = server_new(&daemon->loop, daemon->service);
    if (config->temporary)
        return server_adopt(daemon->server, STDIN_FILENO, error) &&
               (!config->log_path || log_redirect(config->log_path, error));

    if (!listener_open(&daemon->listener, error) ||
        !server_listen(daemon->server, &daemon->listener, error) ||
        (config->log_path && !log_redirect(config->log_path, error)))
        return false;
    log_line("hanoid " HANOI_VERSION " listening on %s, state in %s",
             daemon->listener.address.sun_path, config->state_directory);
    systemd_notify_ready();
    return true;
}

/* Connections close last, so a client that sees its own end may start a successor at once. */
static void stop(struct daemon *daemon)
{
    systemd_notify_stopping();
    server_halt(daemon->server);
    listener_close(&daemon->listener);
    service_close(daemon->service);
    uv_run(&daemon->loop, UV_RUN_DEFAULT); /* until the runners and threads have ended */
    service_free(daemon->service);
    if (daemon->state_lock >= 0)
        close(daemon->state_lock);
    server_free(daemon->server);
    uv_loop_close(&daemon->loop);
}

static bool serve(struct config *config, int inherited_socket, struct error *error)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a write past the file size limit fails like any other */
    umask(077);

    struct daemon daemon = {
        .inherited_socket = inherited_socket, .listener = LISTENER_INIT, .state_lock = -1};
    int status = uv_loop_init(&daemon.loop);
    if (status < 0)
        return error_set(error, "system", "cannot start the event loop: %s", uv_strerror(status));
    bool started = start(&daemon, config, error);
    if (started)
        uv_run(&daemon.loop, UV_RUN_DEFAULT);
    stop(&daemon);
    if (started)
        log_line("stopped");
    return started;
}

int main(int argc, char **argv)
{
    struct config config;
    struct error error;
    int inherited_socket = systemd_take_socket();
    enum config_result result = config_init(&config, argc, argv, &error);
    bool succeeded =
        result == CONFIG_DONE || (result == CONFIG_RUN && serve(&config, inherited_socket, &error));
    config_deinit(&config);
    if (succeeded)
        return EXIT_SUCCESS;
    fprintf(stderr, "hanoid: %s\n", error.message);
    systemd_notify_failure(error.message);
    if (inherited_socket >= 0)
        listener_refuse_waiting(inherited_socket, &error);
    return error_is(&error, ERROR_USAGE) ? 2 : EXIT_FAILURE;
}
