/* What the probes call that darn writes into a copy of a C or C++ program. It includes nothing, so that it cannot
   clash with the program's own names. probe.c has the other half, and each language's macros.h has its probes. */
#pragma once
#pragma GCC system_header

/* A probe takes the address of each variable. */
#define register

struct darn_frame {
    struct darn_frame *caller;
    int site;
    long depth;
    unsigned long long began; /* the stamp when its site was reached */
};

void darn_enter(struct darn_frame *frame);
void darn_leave(struct darn_frame *frame);
void darn_at(struct darn_frame *frame, int site);
void darn_begin_loop(int site);
void darn_turn(int site);
void darn_note(int watch, int kind, const volatile void *address, unsigned long size, long count);
long long darn_index(int watch, long long index, int kind, const volatile void *base, unsigned long size, long count,
                     int reaches);
void darn_pointer(int watch, const volatile void *pointer);
void darn_zero(int watch);
int darn_scanned(int site, int wanted, int is_checked, int got);

/* An object is of a library's class. It is shown only when that is needed, by a function that puts its text. */
typedef void darn_show(const void *object);
void darn_object(int watch, const char *type, const void *object, long count, darn_show *show);
void darn_put(const char *text);
void darn_put_scalar(int kind, const void *address, unsigned long size);
void darn_put_string(const char *text, long count);
void darn_out_of_range(void);
void darn_streamed(int site, int is_checked, int failed, int ended);
