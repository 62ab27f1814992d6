/* Prints the average of some marks. It does not compile: there are four slips. */
#include <stdio.h>

int main(void) {
    int count, mark, sum = 0
    scanf("%d", &count);
    for (int i = 0, i < count; i++) {
        scanf("%d" &mark);
        sum += mark;
    }
    prinft("%.1f\n", (double) sum / count);
    return 0;
}
