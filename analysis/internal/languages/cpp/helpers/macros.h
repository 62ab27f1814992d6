
/* C++'s probes. They follow C's probe.h. The library's classes are known by their members, so nothing is included. */

struct darn_call : darn_frame {
    darn_call() { darn_enter(this); }
    ~darn_call() { darn_leave(this); }
};

#define DARN_FUNCTION darn_call darn_here;
#define DARN_AT(site) darn_at(&darn_here, site)

/* An older standard gets the probes of lines alone. */
#if __cplusplus >= 201103L
namespace darn_probes {

enum { most_items = 8 };

template <bool, class T = void> struct only_if {};
template <class T> struct only_if<true, T> { typedef T type; };

/* Of the overloads that take a rank, the highest that suits is chosen. */
template <int N> struct rank : rank<N - 1> {};
template <> struct rank<0> {};
typedef rank<8> best;

/* The letter by which the recorder knows a type. */
template <class T> struct kind { static const char is = __is_enum(T) ? 'i' : '?'; };
template <class T> struct kind<T *> { static const char is = 'p'; };
template <class T> struct kind<T &> : kind<T> {};
template <class T> struct kind<T &&> : kind<T> {};
template <class T> struct kind<const T> : kind<T> {};
template <class T> struct kind<volatile T> : kind<T> {};
template <class T> struct kind<const volatile T> : kind<T> {};
inline int item_kind(const volatile void *) { return '?'; }
#define DARN_KIND(T, letter) \
    template <> struct kind<T> { static const char is = letter; }; \
    inline int item_kind(const T *) { return letter; }
DARN_KIND(bool, 'b') DARN_KIND(char, 'c') DARN_KIND(float, 'f') DARN_KIND(double, 'f')
DARN_KIND(signed char, 'i') DARN_KIND(short, 'i') DARN_KIND(int, 'i') DARN_KIND(long, 'i') DARN_KIND(long long, 'i')
DARN_KIND(unsigned char, 'u') DARN_KIND(unsigned short, 'u') DARN_KIND(unsigned, 'u') DARN_KIND(unsigned long, 'u')
DARN_KIND(unsigned long long, 'u')

template <class T> struct is {
    static const bool number = kind<T>::is != '?' && kind<T>::is != 'p';
    static const bool whole = number && kind<T>::is != 'f';
};

/* Putting a value's text. Each of these says whether it could. */

template <class T> bool put(const T &x);

template <class T> typename only_if<is<T>::number, bool>::type put(T x, rank<6>) {
    darn_put_scalar(kind<T>::is, &x, sizeof x);
    return true;
}

template <class T, class = typename T::traits_type, class = typename only_if<sizeof(typename T::value_type) == 1>::type>
bool put(const T &text, rank<5>) {
    darn_put_string((const char *)text.data(), text.size());
    return true;
}

template <class T, class = typename T::first_type> bool put(const T &pair, rank<4>) {
    darn_put("{");
    put(pair.first);
    darn_put(", ");
    put(pair.second);
    darn_put("}");
    return true;
}

template <class T, class = typename T::const_reference, class = typename T::const_iterator>
auto put(const T &items, rank<3>) -> decltype(items.begin() != items.end()) {
    int count = 0;
    darn_put("{");
    for (auto at = items.begin(); at != items.end(); ++at) {
        darn_put(count ? ", " : "");
        if (count++ == most_items) darn_put("...");
        if (count > most_items || !put<typename T::value_type>(*at)) break;
    }
    darn_put("}");
    return true;
}

/* A stack or a queue keeps its items in a protected member. */
template <class T> struct opened : T {
    static const typename T::container_type &items(const T &x) { return x.*&opened::c; }
};
template <class T, class = typename T::container_type, class = typename T::const_reference>
bool put(const T &x, rank<2>) {
    return put(opened<T>::items(x));
}

template <class T> auto put(const T &file, rank<1>) -> decltype(file.rdbuf()->is_open()) {
    darn_put(!file.is_open() ? "not open" : file.eof() ? "at its end" : file.fail() ? "failed" : "open");
    return true;
}

template <class T> bool put(const T &, rank<0>) {
    darn_put("...");
    return false;
}

template <class T> bool put(const T &x) { return put(x, best()); }
template <class T> void show(const void *object) { put(*static_cast<const T *>(object)); }
inline void show_nothing(const void *) {}

/* Noting a value. Each of these returns the number of places that an index can have, or -1. */

template <class T> long object(int watch, const char *type, const T &x, long count, long places) {
    darn_object(watch, type, __builtin_addressof(x), count, show<T>);
    return places;
}

template <class T, decltype(sizeof 0) N> long note(int watch, const T (&items)[N], rank<8>) {
    darn_note(watch, item_kind(items), items, sizeof(T), N);
    return -1;
}

template <class T> typename only_if<kind<T>::is == 'p', long>::type note(int watch, const T &pointer, rank<7>) {
    darn_note(watch, 'p', &pointer, sizeof pointer, -1);
    return -1;
}

template <class T, class = typename T::element_type>
auto note(int watch, const T &owner, rank<6>) -> decltype((void)owner.get(), 0L) {
    darn_pointer(watch, owner.get());
    return -1;
}

template <class T, class = typename T::key_type>
auto note(int watch, const T &keyed, rank<5>) -> decltype((long)keyed.size()) {
    return object(watch, "keyed", keyed, keyed.size(), -1);
}

/* A string has a '\0' after its last place. */
template <class T, class = typename T::traits_type>
auto note(int watch, const T &text, rank<4>) -> decltype((long)text.size()) {
    return object(watch, "string", text, text.size(), text.size() + 1);
}

/* A vector that is empty and has room was either cleared, or given the room by "reserve". */
template <class T> auto has_room(const T &items, rank<1>) -> decltype(items.capacity() > 0) {
    return items.empty() && items.capacity() > 0;
}
template <class T> bool has_room(const T &, rank<0>) { return false; }

template <class T, class = typename T::const_reference, class = typename T::size_type>
auto note(int watch, const T &items, rank<3>) -> decltype((long)items.size()) {
    return object(watch, has_room(items, best()) ? "reserved" : "container", items, items.size(), items.size());
}

template <class T> auto note(int watch, const T &file, rank<2>) -> decltype((long)file.rdbuf()->is_open()) {
    return object(watch, "file", file, -1, -1);
}

template <class T, class = typename T::first_type> long note(int watch, const T &pair, rank<2>) {
    return object(watch, "pair", pair, -1, -1);
}

template <class T, class = typename T::iterator_category> long note(int watch, const T &, rank<1>) {
    darn_object(watch, "iterator", 0, -1, show_nothing);
    return -1;
}

template <class T> long note(int watch, const T &, rank<0>) {
    darn_note(watch, '?', 0, 0, -1);
    return -1;
}

/* A number is taken by value, since a class's constant may have no address. */
template <class T> typename only_if<is<T>::number>::type note(int watch, T x) {
    darn_note(watch, kind<T>::is, &x, sizeof x, -1);
}
template <class T> typename only_if<!is<T>::number>::type note(int watch, const T &x) { note(watch, x, best()); }

/* Watching an operation. Each of these gives back what it was given. */

template <class T, decltype(sizeof 0) N, class I> void index(int watch, const T (&items)[N], I i, int reaches, rank<2>) {
    darn_index(watch, (long long)i, item_kind(items), items, sizeof(T), N, reaches);
}

template <class T, class I> void index(int watch, T *const &items, I i, int reaches, rank<1>) {
    darn_index(watch, (long long)i, item_kind(items), items, sizeof(T), -1, reaches);
}

template <class T, class I> void index(int watch, const T &items, I i, int reaches, rank<0>) {
    long places = note(watch, items, best());
    note(watch + 1, i);
    if (reaches && places >= 0 && ((long long)i < 0 || (long long)i >= places)) darn_out_of_range();
}

template <class T, class I> typename only_if<is<I>::number, I>::type index(int watch, const T &items, I i, int reaches) {
    index(watch, items, i, reaches, best());
    return i;
}

template <class T, class I> typename only_if<!is<I>::number, I &&>::type index(int watch, const T &items, I &&key, int) {
    note(watch, items);
    note(watch + 1, key);
    return static_cast<I &&>(key);
}

template <class T> T &&follow(int watch, T &&pointer) {
    note(watch, pointer);
    return static_cast<T &&>(pointer);
}

template <class Left, class T> typename only_if<is<T>::number, T>::type divisor(int watch, T x) {
    if (is<Left>::whole && is<T>::whole && x == T()) darn_zero(watch);
    return x;
}
template <class Left, class T> typename only_if<!is<T>::number, T &&>::type divisor(int, T &&x) {
    return static_cast<T &&>(x);
}

template <class T> auto streamed(int site, int is_checked, T &in, rank<1>) -> decltype((void)in.fail()) {
    darn_streamed(site, is_checked, in.fail(), in.eof());
}
template <class T> void streamed(int, int, T &, rank<0>) {}
template <class T> T &streamed(int site, int is_checked, T &in) {
    streamed(site, is_checked, in, best());
    return in;
}

} // namespace darn_probes

#define DARN_NOTE(watch, x) darn_probes::note(watch, x)
#define DARN_INDEX(watch, base, i, reaches) (darn_probes::index)(watch, base, i, reaches)
#define DARN_POINTER(watch, x) darn_probes::follow(watch, x)
#define DARN_DIVISOR(watch, left, x) darn_probes::divisor<decltype(left)>(watch, x)
#define DARN_READ(site, is_checked, x) darn_probes::streamed(site, is_checked, x)

/* What is declared with brackets may have a variable size, which no template takes. It may also be a parameter, and
   so a pointer. */
#define DARN_IS_ARRAY(x) ((const volatile void *)&(x) == (const volatile void *)(x) && sizeof(x)[0])
#define DARN_COUNT(x) (DARN_IS_ARRAY(x) ? sizeof(x) / sizeof(x)[0] : -1L)
#define DARN_NOTE_ARRAY(watch, x) \
    (DARN_IS_ARRAY(x) ? darn_note(watch, darn_probes::item_kind(x), x, sizeof(x)[0], DARN_COUNT(x)) \
                      : darn_note(watch, 'p', &(x), sizeof(&(x)), -1))
#define DARN_INDEX_ARRAY(watch, base, i, reaches) \
    darn_index(watch, i, darn_probes::item_kind(base), base, sizeof(base)[0], DARN_COUNT(base), reaches)
#endif
