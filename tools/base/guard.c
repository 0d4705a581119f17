#include "base/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 50, HANDLER_STACK_SIZE = 64 << 10, TICK_SIGNAL = SIGVTALRM };

struct Guard {
    Guard *outer;
    char *path;
    const char *noun;
    gint64 ticks_left;
    timer_t timer;
    gboolean has_timer;
    stack_t old_stack;
    char stack[HANDLER_STACK_SIZE]; /* A library may have overflowed the thread's own. */
};

/* GLib traps when it cannot allocate. */
static const int fatal_signals[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP };
static struct sigaction old_actions[NSIG];

static _Thread_local Guard *volatile innermost;
static const char *_Atomic blamed;

/* From here to install_handlers(), only what is safe in a signal handler. */
static G_NORETURN void stop(const char *const *words)
{
    static atomic_flag speaking = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&speaking))
        pause();
    if (isatty(STDERR_FILENO))
        (void)!write(STDERR_FILENO, "\r\033[K", 4);
    for (; *words; words++)
        (void)!write(STDERR_FILENO, *words, strlen(*words));
    _exit(EXIT_FAILURE);
}

static G_NORETURN void stop_reading(const Guard *guard, const char *cause)
{
    stop((const char *const[]){ guard->path, ": error: the ", guard->noun,
                                " is damaged or too complex (reading it ", cause,
                                "); export it again, or simplify it\n", NULL });
}

static void on_crash(int number)
{
    const char *path = blamed;
    if (innermost)
        stop_reading(innermost, "crashed or ran out of memory");
    if (path)
        stop((const char *const[]){
            path, ": error: Dione crashed or ran out of memory on this file (SIG",
            sigabbrev_np(number), "); export it again, and if that fails, report the fault\n",
            NULL });
    sigaction(number, &old_actions[number], NULL);
    raise(number);
}

static guint64 resident_bytes(void)
{
    char text[64] = "";
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    (void)!read(file, text, sizeof text - 1);
    close(file);
    guint64 pages = 0;
    const char *space = strchr(text, ' ');
    for (const char *digit = space ? space + 1 : ""; g_ascii_isdigit(*digit); digit++)
        pages = pages * 10 + (*digit - '0');
    return pages * getpagesize();
}

static void on_tick(int number G_GNUC_UNUSED, siginfo_t *signal, void *context G_GNUC_UNUSED)
{
    Guard *guard = innermost;
    if (!guard || guard != signal->si_value.sival_ptr)
        return;
    int old_errno = errno;
    if (resident_bytes() > GUARD_MEMORY_LIMIT)
        stop_reading(guard, "takes more than 1.75 GiB of memory");
    guard->ticks_left -= 1 + signal->si_overrun;
    if (guard->ticks_left < 0)
        stop_reading(guard, "takes too long");
    errno = old_errno;
}

static void install_handlers(void)
{
    static gsize installed;
    if (!g_once_init_enter(&installed))
        return;
    struct sigaction crash = { .sa_handler = on_crash, .sa_flags = SA_ONSTACK };
    struct sigaction tick = { .sa_sigaction = on_tick,
                              .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK };
    sigfillset(&crash.sa_mask);
    for (gsize i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(fatal_signals[i], &crash, &old_actions[fatal_signals[i]]);
    sigaction(TICK_SIGNAL, &tick, NULL);
    g_once_init_leave(&installed, 1);
}

static void start_timer(Guard *guard)
{
    struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
                              .sigev_signo = TICK_SIGNAL,
                              .sigev_value.sival_ptr = guard };
    event._sigev_un._tid = gettid();
    struct timespec tick = { .tv_nsec = 1000000000 / TICKS_A_SECOND };
    guard->has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &guard->timer) == 0;
    if (guard->has_timer)
        timer_settime(guard->timer, 0, &(struct itimerspec){ tick, tick }, NULL);
}

/* Libraries print what Dione says in its own words. The C library lets `stderr` be replaced. */
static void count_guards(int change)
{
    static GMutex lock;
    static FILE *real, *deaf;
    static int living;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!real) {
        real = stderr;
        deaf = fopen("/dev/null", "we");
    }
    living += change;
    stderr = living > 0 && deaf ? deaf : real;
}

Guard *guard_begin(const char *path, const char *noun, guint64 size)
{
    install_handlers();
    count_guards(1);
    Guard *guard = g_new(Guard, 1);
    guard->outer = innermost;
    guard->path = g_strdup(path);
    guard->noun = noun;
    guard->ticks_left = (gint64)(GUARD_SECONDS + size / GUARD_BYTES_A_SECOND) * TICKS_A_SECOND;
    sigaltstack(&(stack_t){ .ss_sp = guard->stack, .ss_size = sizeof guard->stack },
                &guard->old_stack);
    innermost = guard;
    start_timer(guard);
    return guard;
}

void guard_end(Guard *guard)
{
    innermost = guard->outer;
    count_guards(-1);
    if (guard->has_timer)
        timer_delete(guard->timer);
    sigaltstack(&guard->old_stack, NULL);
    g_free(guard->path);
    g_free(guard);
}

void guard_blame(const char *path)
{
    install_handlers();
    blamed = g_intern_string(path);
}
