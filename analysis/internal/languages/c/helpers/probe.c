/* Keeps what the probes of probe.h last saw, and prints it when the program fails. Package probe describes the
   record. DARN_SITES and DARN_WATCHES count the probes, and DARN_SANITIZED says that AddressSanitizer is linked. */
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

enum { MAX_ITEMS = 8, MAX_TEXT = 80, MAX_FRAMES = 60, TURNS_PER_LOOK = 16 };

/* Windows runs no handler once the stack is full, so a program must stop before that. */
#define WINDOWS_STACK (1500 * 1000)

struct sighting {
    unsigned long long stamp, bits;
    const char *address; /* of an array, or what a pointer points at */
    unsigned long size;  /* of the value, or of one of its items */
    long count, depth;
    int kind, changed, indexed;
};

static struct sighting seen[DARN_WATCHES + 1];
static unsigned long turns[DARN_SITES + 1], entries[DARN_SITES + 1];
static __thread struct darn_frame *top;
static unsigned long long stamp, steps, watched_from;
static int failed_site = -1, failed_at_end, failed_recently;
static double period, next_look;
static const char *stack_start;

static void print_character(int c, int quote) {
    const char *escapes = "\n\t\r\\", *escape = c ? strchr(escapes, c) : NULL;
    if (escape) fprintf(stderr, "\\%c", "ntr\\"[escape - escapes]);
    else if (c == quote) fprintf(stderr, "\\%c", c);
    else if (c < ' ' || c == 127 || (c > 127 && quote == '\'')) fprintf(stderr, "\\%o", c);
    else fputc(c, stderr);
}

static void print_scalar(int kind, const void *address, unsigned long size) {
    union { signed char c; short s; int i; long long l; float f; double d; void *p; } v = {0};
    long long whole;
    memcpy(&v, address, size);
    whole = size == 1 ? v.c : size == 2 ? v.s : size == 4 ? v.i : v.l;
    if (kind == 'i') fprintf(stderr, "%lld", whole);
    if (kind == 'u') fprintf(stderr, "%llu", size < 8 ? whole & ((1LL << 8 * size) - 1) : whole);
    if (kind == 'f') fprintf(stderr, "%g", size == sizeof v.f ? v.f : v.d);
    if (kind == 'p' && !v.p) fputs("NULL", stderr);
    if (kind == 'c') {
        fputc('\'', stderr);
        print_character((unsigned char)v.c, '\'');
        fputc('\'', stderr);
    }
}

static void print_array(const struct sighting *s) {
    long i;
    if (s->kind == '?' || s->kind == 'p') {
        fputs("{...}", stderr);
        return;
    }
    fputc(s->kind == 'c' ? '"' : '{', stderr);
    for (i = 0; s->kind == 'c' && i < s->count && i < MAX_TEXT && s->address[i]; i++)
        print_character((unsigned char)s->address[i], '"');
    for (i = 0; s->kind != 'c' && i < s->count && i < MAX_ITEMS; i++) {
        fputs(i ? ", " : "", stderr);
        print_scalar(s->kind, s->address + i * s->size, s->size);
    }
    fputs(s->kind == 'c' ? "\"" : i < s->count ? ", ...}" : "}", stderr);
}

#ifdef DARN_SANITIZED
const char *__asan_locate_address(void *address, char *name, size_t length, void **region, size_t *size);
int __asan_address_is_poisoned(const volatile void *address);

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

static void print_value(int watch, int is_live) {
    struct sighting *s = &seen[watch];
    int freed = is_live && s->count < 0 && s->address && measure(s);
    int is_pointer = s->count < 0 && (s->kind == 'p' || s->indexed);
    const char *type = freed ? "freed" : is_pointer ? "pointer" : s->count >= 0 ? "array" : "scalar";
    fprintf(stderr, "darn-probe value %d %llu %d %ld %s ", watch, s->stamp, s->changed, s->count, type);
    if (s->count >= 0 && is_live) print_array(s);
    else if (is_pointer) print_scalar('p', &s->address, sizeof s->address);
    else if (s->count < 0 && s->kind != '?') print_scalar(s->kind, &s->bits, s->size);
    fputc('\n', stderr);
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
   last statement's arrays are surely still there. */
static void finish(const char *why) {
    static int finishing;
    int i;
    if (finishing++) _Exit(1);
    fputc('\n', stderr);
    print_frames();
    for (i = 0; i < DARN_SITES; i++)
        if (watched_from && turns[i]) fprintf(stderr, "darn-probe loop %d %d %d\n", i, 1, entries[i] > 0);
    if (failed_site >= 0) fprintf(stderr, "darn-probe read %d %d %d\n", failed_site, failed_at_end, failed_recently);
    fprintf(stderr, "darn-probe end %s\n", why);
    for (i = 0; top && i < DARN_WATCHES; i++) {
        int is_live = seen[i].stamp > top->began && seen[i].depth == top->depth;
        int is_deep = top->depth > 1000 && seen[i].depth >= top->depth - 2 && seen[i].depth < top->depth;
        if (is_live || is_deep || (watched_from && seen[i].stamp > watched_from)) print_value(i, is_live);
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

__attribute__((constructor)) static void start(void) {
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
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    freopen("/dev/null", "w", stdout);
    sigaltstack(&stack, NULL);
    for (i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
#endif
    stack_start = __builtin_frame_address(0);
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
