#include <assert.h>

int is_leap(int year);

int main(void) {
    assert(is_leap(2000) && is_leap(2024) && is_leap(1996));
    assert(!is_leap(1900) && !is_leap(2100) && !is_leap(2023));
    return 0;
}
