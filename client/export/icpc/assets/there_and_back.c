/* Wrong: it ends where it began. */
#include <stdio.h>

int main(void)
{
    puts("A -> B");
    puts("B -> A");
    return 0;
}
