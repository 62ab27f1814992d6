/* Should print n!, but prints 24 when given 5. */
#include <stdio.h>

int main(void) {
    int n;
    long product = 1;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        product = product * i;
    }
    printf("%ld\n", product);
    return 0;
}
