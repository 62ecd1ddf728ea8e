#include "jobs/queue.h"
#include "unit.h"

START_TEST(users_take_turns_however_much_one_has_queued)
{
    struct queue queue;
    queue_init(&queue);
    for (int64_t job = 1; job <= 4; job++)
        queue_push(&queue, 1000, job);
    queue_push(&queue, 1001, 5);
    queue_push(&queue, 1001, 6);
    queue_push(&queue, 1002, 7);

    static const int64_t order[] = {1, 5, 7, 2, 6, 3, 4};
    int64_t job;
    for (int i = 0; i < 7; i++) {
        ck_assert(queue_pop(&queue, &job));
        ck_assert_int_eq(job, order[i]);
    }
    ck_assert(!queue_pop(&queue, &job));
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, users_take_turns_however_much_one_has_queued);
}
