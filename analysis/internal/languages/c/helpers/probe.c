/* Keeps what the probes of probe.h last saw, and prints it when the program fails. Package probe describes the
   record. DARN_SITES and DARN_WATCHES count the probes, and DARN_SANITIZED says that AddressSanitizer is linked.
   It is compiled in the program's language, so it is both C and C++. */
#undef _POSIX_C_SOURCE
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "darn-probe.h"

#ifdef __cplusplus
#define DARN_FROM_C extern "C"
#define DARN_NULL "nullptr"
#else
#define DARN_FROM_C
#define DARN_NULL "NULL"
#endif

/* The probes must be ready before the constructors of global objects run. Apple's linker has no priorities. */
#if defined __cplusplus && !defined __APPLE__
#define DARN_FIRST constructor(101)
#else
#define DARN_FIRST constructor
#endif

enum { MAX_ITEMS = 8, MAX_TEXT = 80, MAX_SHOWN = 400, MAX_FRAMES = 60, TURNS_PER_LOOK = 16 };

/* Windows runs no handler once the stack is full, so a program must stop before that. */
#define WINDOWS_STACK (1500 * 1000)

struct sighting {
    unsigned long long stamp, bits;
    const char *address; /* of an array, or what a pointer points at */
    unsigned long size;  /* of the value, or of one of its items */
    long count, depth;
    int kind, changed, indexed;
    const char *type; /* of an object, or else NULL */
    darn_show *show;
    char *kept; /* an object's text, while loops are watched */
};

static struct sighting seen[DARN_WATCHES + 1];
static unsigned long turns[DARN_SITES + 1], entries[DARN_SITES + 1];
static __thread struct darn_frame *top;
static unsigned long long stamp, steps, watched_from;
static int failed_site = -1, failed_at_end, failed_recently;
static double period, next_look;
static const char *stack_start;
static char shown[MAX_SHOWN]; /* the text of the value that is being put */

#define PUT(...) snprintf(shown + strlen(shown), sizeof shown - strlen(shown), __VA_ARGS__)

void darn_put(const char *text) { PUT("%s", text); }

static void put_character(int c, int quote) {
    const char *escapes = "\n\t\r\\", *escape = c ? strchr(escapes, c) : NULL;
    if (escape) PUT("\\%c", "ntr\\"[escape - escapes]);
    else if (c == quote) PUT("\\%c", c);
    else if (c < ' ' || c == 127 || (c > 127 && quote == '\'')) PUT("\\%o", c);
    else PUT("%c", c);
}

void darn_put_scalar(int kind, const void *address, unsigned long size) {
    union { signed char c; short s; int i; long long l; float f; double d; void *p; } v;
    long long whole;
    v.l = 0;
    memcpy(&v, address, size);
    whole = size == 1 ? v.c : size == 2 ? v.s : size == 4 ? v.i : v.l;
    if (kind == 'i') PUT("%lld", whole);
    if (kind == 'u') PUT("%llu", size < 8 ? whole & ((1LL << 8 * size) - 1) : whole);
    if (kind == 'b') darn_put(whole ? "true" : "false");
    if (kind == 'f') PUT("%g", size == sizeof v.f ? v.f : v.d);
    if (kind == 'p' && !v.p) darn_put(DARN_NULL);
    if (kind == 'c') {
        darn_put("'");
        put_character((unsigned char)v.c, '\'');
        darn_put("'");
    }
}

void darn_put_string(const char *text, long count) {
    long i;
    darn_put("\"");
    for (i = 0; i < count && i < MAX_TEXT && text[i]; i++) put_character((unsigned char)text[i], '"');
    darn_put("\"");
}

static void put_array(const struct sighting *s) {
    long i;
    if (s->kind == 'c') darn_put_string(s->address, s->count);
    else if (s->kind == '?' || s->kind == 'p') darn_put("{...}");
    else {
        darn_put("{");
        for (i = 0; i < s->count && i < MAX_ITEMS; i++) {
            darn_put(i ? ", " : "");
            darn_put_scalar(s->kind, s->address + i * s->size, s->size);
        }
        darn_put(i < s->count ? ", ...}" : "}");
    }
}

#ifdef DARN_SANITIZED
DARN_FROM_C const char *__asan_locate_address(void *address, char *name, size_t length, void **region, size_t *size);
DARN_FROM_C int __asan_address_is_poisoned(const volatile void *address);

/* Gives a pointer the length of the array that it points to the start of. Returns whether that was freed. */
static int measure(struct sighting *s) {
    void *region = NULL;
    size_t size = 0;
    char name[2];
    const char *where = __asan_locate_address((void *)s->address, name, sizeof name, &region, &size);
    if (region != s->address || size == 0) return 0;
    if (__asan_address_is_poisoned(region)) return strcmp(where, "heap") == 0;
    if (s->indexed && s->size) s->count = size / s->size;
    return 0;
}
#else
static int measure(struct sighting *s) { return !s; }
#endif

static void print_shown(int watch, const char *type) {
    const struct sighting *s = &seen[watch];
    fprintf(stderr, "darn-probe value %d %llu %d %ld %s %s\n", watch, s->stamp, s->changed, s->count, type, shown);
}

static void print_value(int watch, int is_live) {
    struct sighting *s = &seen[watch];
    int freed = is_live && s->count < 0 && s->address && measure(s);
    int is_pointer = s->count < 0 && (s->kind == 'p' || s->indexed);
    const char *type = freed ? "freed" : is_pointer ? "pointer" : s->count >= 0 ? "array" : "scalar";
    shown[0] = 0;
    if (s->count >= 0 && is_live) put_array(s);
    else if (is_pointer) darn_put_scalar('p', &s->address, sizeof s->address);
    else if (s->count < 0 && s->kind != '?') darn_put_scalar(s->kind, &s->bits, s->size);
    print_shown(watch, type);
}

/* An object is surely still there while the statement that saw it runs. */
static int is_in_use(const struct sighting *s) {
    const struct darn_frame *frame = top;
    while (frame && frame->depth > s->depth) frame = frame->caller;
    return frame && frame->depth == s->depth && s->stamp > frame->began;
}

/* A text that was cut short cannot show that its object stayed the same. */
static void print_object(int watch) {
    const struct sighting *s = &seen[watch];
    shown[0] = 0;
    if (s->kept && (s->changed || !strstr(s->kept, "..."))) darn_put(s->kept);
    else if (!s->kept && is_in_use(s)) s->show(s->address);
    print_shown(watch, s->type);
}

static void print_frames(void) {
    const struct darn_frame *frame = top;
    int printed;
    for (printed = 0; frame && printed < MAX_FRAMES; printed++, frame = frame->caller) {
        long repeats = 0;
        for (; frame->caller && frame->caller->site == frame->site; repeats++) frame = frame->caller;
        fprintf(stderr, "darn-probe frame %d %ld\n", frame->site, repeats);
    }
}

/* The values that are printed are those of the last statement, of a watched loop, or of a deep recursion. Only the
   last statement's arrays are surely still there. Objects come last, since a damaged one may crash again. */
static void finish(const char *why) {
    static int finishing;
    int i, objects;
    if (finishing++) _Exit(1);
    fputc('\n', stderr);
    print_frames();
    for (i = 0; i < DARN_SITES; i++)
        if (watched_from && turns[i]) fprintf(stderr, "darn-probe loop %d %d %d\n", i, 1, entries[i] > 0);
    if (failed_site >= 0) fprintf(stderr, "darn-probe read %d %d %d\n", failed_site, failed_at_end, failed_recently);
    fprintf(stderr, "darn-probe end %s\n", why);
    for (objects = 0; objects < 2; objects++)
        for (i = 0; top && i < DARN_WATCHES; i++) {
            int is_live = seen[i].stamp > top->began && seen[i].depth == top->depth;
            int is_deep = top->depth > 1000 && seen[i].depth >= top->depth - 2 && seen[i].depth < top->depth;
            if (!is_live && !is_deep && !(watched_from && seen[i].stamp > watched_from)) continue;
            if (objects && seen[i].type) print_object(i);
            if (!objects && !seen[i].type) print_value(i, is_live);
        }
    fflush(stderr);
    _Exit(1);
}

static double seconds(void) {
    struct timeval now;
    gettimeofday(&now, NULL);
    return now.tv_sec + now.tv_usec / 1e6;
}

/* Starts to watch the loops after one period, and ends the program after another. */
static void step(void) {
    if (period == 0 || (++steps > TURNS_PER_LOOK && steps % TURNS_PER_LOOK) || seconds() < next_look) return;
    if (watched_from) finish("watched");
    watched_from = ++stamp;
    next_look = seconds() + period;
    failed_recently = 0;
    memset(turns, 0, sizeof turns);
    memset(entries, 0, sizeof entries);
}

static void on_signal(int number) { finish(number == SIGABRT ? "abort" : "signal"); }

__attribute__((DARN_FIRST)) static void start(void) {
    const int fatal[] = {SIGSEGV, SIGFPE, SIGILL, SIGABRT,
#ifndef _WIN32
                         SIGBUS, SIGTRAP
#endif
    };
    const char *milliseconds = getenv("DARN_WATCH_MS");
    unsigned i;
#ifdef _WIN32
    freopen("NUL", "w", stdout);
    for (i = 0; i < sizeof fatal / sizeof *fatal; i++) signal(fatal[i], on_signal);
#else
    static char spare[1 << 17];
    static stack_t stack;
    static struct sigaction action;
    stack.ss_sp = spare;
    stack.ss_size = sizeof spare;
    action.sa_handler = on_signal;
    action.sa_flags = SA_ONSTACK;
    freopen("/dev/null", "w", stdout);
    sigaltstack(&stack, NULL);
    for (i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
#endif
    stack_start = (const char *)__builtin_frame_address(0);
    period = milliseconds ? atoi(milliseconds) / 1e3 : 0;
    next_look = seconds() + period;
}

void darn_enter(struct darn_frame *frame) {
#ifdef _WIN32
    if (stack_start - (const char *)frame > WINDOWS_STACK && top && top->depth > 100) finish("signal");
#endif
    step();
    frame->caller = top;
    frame->site = -1;
    frame->depth = top ? top->depth + 1 : 0;
    frame->began = stamp;
    top = frame;
}

void darn_leave(struct darn_frame *frame) { top = frame->caller; }

void darn_at(struct darn_frame *frame, int site) {
    frame->site = site;
    frame->began = stamp;
    top = frame; /* which a longjmp would have left wrong */
}

void darn_begin_loop(int site) { entries[site]++; }

void darn_turn(int site) {
    turns[site]++;
    step();
}

static struct sighting *see(int watch, int kind, unsigned long long bits, unsigned long size, long count) {
    struct sighting *s = &seen[watch];
    s->changed |= watched_from && s->stamp && s->bits != bits;
    s->stamp = ++stamp;
    s->depth = top->depth;
    s->kind = kind;
    s->bits = bits;
    s->size = size;
    s->count = count;
    s->type = NULL; /* a template's watch may see several types */
    return s;
}

void darn_note(int watch, int kind, const volatile void *address, unsigned long size, long count) {
    unsigned long long bits = 0;
    struct sighting *s;
    if (count < 0 && kind != '?') memcpy(&bits, (const void *)address, size);
    s = see(watch, kind, bits, size, count);
    if (count >= 0) s->address = (const char *)address;
    else if (kind == 'p') memcpy(&s->address, &bits, sizeof s->address);
}

/* An object may be gone when the watch ends, so its text is kept. */
void darn_object(int watch, const char *type, const void *object, long count, darn_show *show) {
    struct sighting *s = see(watch, '?', count, 0, count);
    s->type = type;
    s->address = (const char *)object;
    s->show = show;
    if (!watched_from) return;
    shown[0] = 0;
    show(object);
    s->changed |= s->kept && strcmp(s->kept, shown);
    if (!s->kept) s->kept = (char *)malloc(sizeof shown);
    if (s->kept) strcpy(s->kept, shown);
}

void darn_out_of_range(void) { finish("range"); }

/* The sequence has this watch, and the index the next. An index that only makes an address may be one past the end.
   An array of one item may be the open end of a struct. */
long long darn_index(int watch, long long index, int kind, const volatile void *base, unsigned long size, long count,
                     int reaches) {
    struct sighting *s = see(watch, kind, 0, size, count);
    s->address = (const char *)base;
    s->indexed = 1;
    see(watch + 1, 'i', index, sizeof index, -1);
    if (reaches && count > 1 && (index < 0 || index >= count)) finish("range");
    return index;
}

void darn_pointer(int watch, const volatile void *pointer) {
    see(watch, 'p', (size_t)pointer, sizeof pointer, -1)->address = (const char *)pointer;
}

void darn_zero(int watch) {
    see(watch, 'i', 0, sizeof(int), -1);
    finish("zero");
}

/* A read that the program checks may fail by design, so it counts only when it fails in a watched loop. */
int darn_scanned(int site, int wanted, int is_checked, int got) {
    if (got < wanted && (!is_checked || watched_from)) {
        failed_site = site;
        failed_at_end = got == EOF || feof(stdin);
        failed_recently = 1;
    }
    return got;
}

/* Once a stream has failed, so does each later read. The first is the one to tell of. */
void darn_streamed(int site, int is_checked, int failed, int ended) {
    static int had_failed;
    if (failed && (!had_failed || watched_from || failed_site < 0)) darn_scanned(site, 1, is_checked, ended ? EOF : 0);
    had_failed = failed;
}
