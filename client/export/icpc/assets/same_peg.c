/* Wrong: a disk must go to another peg. */
#include <stdio.h>

int main(void)
{
    puts("A -> A");
    return 0;
}
