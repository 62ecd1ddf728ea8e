#ifdef HANOI_CALL
#line 1 "hanoi-caller"
template <class HanoiValue, class HanoiVisit>
void hanoi_call::members(HanoiValue &hanoi_value, HanoiVisit hanoi_visit)
{
    HANOI_CALL_MEMBER({member})
}

// `::name` finds one of these only if the student's global is in a file that this one cannot see.
namespace hanoi_call_unseen {
static bool {global};
}
using namespace hanoi_call_unseen;

template <class HanoiVisit> void hanoi_call::globals(HanoiVisit hanoi_visit)
{
    hanoi_visit(::{global});
}

signed main(signed hanoi_call_count, char **hanoi_call_words)
{
    hanoi_call_begin(hanoi_call_count, hanoi_call_words);
    hanoi_call::run<{count}>(
        hanoi_call::overload<{parameters}>::signature_of(&{callee}),
        [](auto &&...hanoi_values) -> decltype(auto) {
            return {callee}(HANOI_CALL_FORWARD(hanoi_values)...);
        },
        [](auto &hanoi_object, auto &&...hanoi_values) -> decltype(auto) {
            return hanoi_object.{function}(HANOI_CALL_FORWARD(hanoi_values)...);
        });
    return hanoi_call_end();
}
#endif
