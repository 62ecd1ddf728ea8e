#ifdef HANOI_CALL
#line 1 "hanoi-caller"
#include <caller.h>

signed main(signed hanoi_call_count, char **hanoi_call_words)
{
    hanoi_call_begin(hanoi_call_count, hanoi_call_words);
    if (hanoi_call_wants("stacks"))
        hanoi_call_refuse("the judge cannot watch stacks in C");
    hanoi_call_listen();
    {result} {function}(
        {argument}{comma}
    );
    return hanoi_call_end();
}
#endif
