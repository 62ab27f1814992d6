/* C's probes. They follow probe.h. */

#define DARN_KIND(x) \
    __extension__ _Generic((x), char: 'c', signed char: 'i', short: 'i', int: 'i', long: 'i', long long: 'i', \
        _Bool: 'u', unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u', \
        unsigned long long: 'u', float: 'f', double: 'f', default: __builtin_classify_type(x) == 5 ? 'p' : '?')
#define DARN_IS_ARRAY(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__(((void)0, (x)))))
/* These two are well formed whatever x is. */
#define DARN_ITEM(x) (*__builtin_choose_expr(DARN_IS_ARRAY(x), (x), ""))
#define DARN_COUNT(x) (DARN_IS_ARRAY(x) && sizeof DARN_ITEM(x) ? (long)(sizeof(x) / sizeof DARN_ITEM(x)) : -1)
#define DARN_ITEM_KIND(x) (DARN_IS_ARRAY(x) ? '?' : DARN_KIND(x))

#define DARN_FUNCTION struct darn_frame darn_here __attribute__((cleanup(darn_leave))); darn_enter(&darn_here);
#define DARN_AT(site) darn_at(&darn_here, site)
#define DARN_NOTE(watch, x) \
    darn_note(watch, DARN_IS_ARRAY(x) ? DARN_ITEM_KIND(DARN_ITEM(x)) : DARN_KIND(x), &(x), \
        DARN_IS_ARRAY(x) ? sizeof DARN_ITEM(x) : sizeof(x), DARN_COUNT(x))
#define DARN_INDEX(watch, base, index, reaches) \
    darn_index(watch, index, DARN_ITEM_KIND(base[0]), (const volatile void *)base, sizeof base[0], DARN_COUNT(base), \
        reaches)
#define DARN_POINTER(watch, x) \
    __extension__({ __auto_type darn_p = x; darn_pointer(watch, (const volatile void *)darn_p); darn_p; })
#define DARN_DIVISOR(watch, left, x) \
    __extension__({ \
        __auto_type darn_d = +x; \
        if (__builtin_classify_type(left + darn_d) == 1 && !darn_d) darn_zero(watch); \
        darn_d; \
    })
