#ifdef HANOI_CALL
#line 1 "hanoi-caller"
#include <caller.h>

signed main(signed hanoi_call_count, char **hanoi_call_words)
{
    hanoi_call_begin(hanoi_call_count, hanoi_call_words);
    if (hanoi_call_wants("stacks"))
        hanoi_call_refuse("the judge cannot watch stacks in C");
    hanoi_call_listen();
    __auto_type hanoi_call_result = HANOI_CALL_RESULT({result} {function}(
        {argument}{comma}
    ));
    if (hanoi_call_wants("value"))
        HANOI_CALL_PRINT(hanoi_call_result);
    return hanoi_call_end();
}
#endif
