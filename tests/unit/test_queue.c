#include "jobs/queue.h"
#include "unit.h"

static size_t workers_of(const void *context, uint32_t user)
{
    return ((const size_t *)context)[user];
}

/* Jobs 1 to 4 are one user's, 5 and 6 another's, and 7 a third's. */
static void require_order(const size_t workers[3], const int64_t order[7])
{
    struct queue queue;
    struct queued_job job;
    queue_init(&queue);
    for (int64_t id = 1; id <= 7; id++)
        queue_push(&queue, (struct queued_job){.id = id, .user = (id > 4) + (id > 6)});
    for (int i = 0; i < 7; i++) {
        ck_assert(queue_peek(&queue, workers_of, workers, &job));
        ck_assert_int_eq(job.id, order[i]);
        queue_pop(&queue, job.user);
    }
    ck_assert(!queue_peek(&queue, workers_of, workers, &job));
}

START_TEST(users_take_turns_however_much_one_has_queued)
{
    require_order((size_t[]){0, 0, 0}, (int64_t[]){1, 5, 7, 2, 6, 3, 4});
}
END_TEST

START_TEST(those_with_the_fewest_workers_come_first)
{
    require_order((size_t[]){2, 1, 1}, (int64_t[]){5, 7, 6, 1, 2, 3, 4});
}
END_TEST

START_TEST(whoever_made_way_waits_for_the_others)
{
    struct queue queue;
    struct queued_job job;
    queue_init(&queue);
    queue_push(&queue, (struct queued_job){.id = 2, .user = 0});
    queue_push(&queue, (struct queued_job){.id = 3, .user = 1});
    queue_push(&queue, (struct queued_job){.id = 1, .user = 0, .put_back = 1});
    static const int64_t order[] = {3, 1, 2};
    for (int i = 0; i < 3; i++) {
        ck_assert(queue_peek(&queue, workers_of, (size_t[]){0, 0}, &job));
        ck_assert_int_eq(job.id, order[i]);
        queue_pop(&queue, job.user);
    }
    ck_assert(!queue_peek(&queue, workers_of, (size_t[]){0, 0}, &job));
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_test(tests, users_take_turns_however_much_one_has_queued);
    tcase_add_test(tests, those_with_the_fewest_workers_come_first);
    tcase_add_test(tests, whoever_made_way_waits_for_the_others);
}
