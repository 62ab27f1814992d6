/* Wrong for 1900. */
int is_leap(int year) {
    if (year % 400 == 0)
        return 1;
    if (year % 100 == 0)
        return 1;
    return year % 4 == 0;
}
