#include <stdio.h>

int main(void) {
    int marks[4] = {72, 85, 90, 64};
    int total = 0;
    for (int i = 0; i <= 4; i++)
        total += marks[i];
    printf("%d\n", total / 4);
    return 0;
}
