#include "grade_model.h"

static int64_t time_of(const struct model *model, const struct model_work *work)
{
    if (work->dating == MODEL_MARKED_LATE)
        return model->terms.due ? model->terms.due + 1 : 0;
    return work->dating == MODEL_UNDATED ? 0 : work->time;
}

static bool is_late_at(const struct model *model, int student, int64_t time)
{
    return model->terms.due && time > model->terms.due && time > model->students[student].extension;
}

bool model_reveals_hidden(const struct model *model, int student)
{
    return is_late_at(model, student, model->now);
}

bool model_is_too_late(const struct model *model, int student, const struct model_work *work)
{
    const struct model_terms *terms = &model->terms;
    int64_t time = time_of(model, work);
    return is_late_at(model, student, time) &&
           (!terms->penalty || (terms->late_until && time > terms->late_until));
}

static double score_work(const struct model *model, int student, const struct model_work *work,
                         bool with_hidden)
{
    if (work->outcome > MODEL_AMBIGUOUS || (work->outcome == MODEL_AMBIGUOUS && with_hidden))
        return MODEL_NO_SCORE;
    int points = (work->outcome != MODEL_WRONG ? MODEL_SEEN_POINTS : 0) +
                 (work->outcome == MODEL_RIGHT && with_hidden ? MODEL_HIDDEN_POINTS : 0);
    int kept = 100;
    for (int64_t time = time_of(model, work); kept > 0 && is_late_at(model, student, time);
         time -= MODEL_DAY) {
        kept -= model->terms.penalty;
        if (!model->terms.per_day)
            break;
    }
    return kept > 0 ? points * kept / 100.0 : 0;
}

/* The work that is not withdrawn, as a pile: each goes on top, and sinks below what is later. */
struct pile {
    int count;
    struct layer {
        const struct model_work *work;
        int64_t time;
    } layers[MODEL_MOST_WORKS];
};

static void pile_add(struct pile *pile, struct layer layer)
{
    for (const struct layer *other = pile->layers; other < pile->layers + pile->count; other++) {
        bool both_stamped =
            layer.work->dating == MODEL_STAMPED && other->work->dating == MODEL_STAMPED;
        if (both_stamped && other->time > layer.time)
            layer.time = other->time; /* the clock stepped back */
    }
    int at = pile->count++;
    if (!layer.time && at > 0)
        layer.time = pile->layers[at - 1].time;
    for (; at > 0 && pile->layers[at - 1].time > layer.time; at--)
        pile->layers[at] = pile->layers[at - 1];
    pile->layers[at] = layer;
}

static struct pile pile_up(const struct model *model, int student)
{
    struct pile pile = {0};
    const struct model_student *own = &model->students[student];
    for (const struct model_work *work = own->works; work < own->works + own->count; work++)
        if (!work->withdrawn)
            pile_add(&pile, (struct layer){work, time_of(model, work)});
    return pile;
}

double model_score(const struct model *model, int student, bool with_hidden)
{
    if (model->students[student].overridden)
        return MODEL_OVERRIDE;
    struct pile pile = pile_up(model, student);
    double score = MODEL_NO_SCORE;
    for (int i = 0; i < pile.count; i++) {
        double next = score_work(model, student, pile.layers[i].work, with_hidden);
        if (next != MODEL_NO_SCORE && (model->terms.last_counts || next > score))
            score = next;
    }
    return score;
}

bool model_misses_work(const struct model *model, int student)
{
    struct pile pile = pile_up(model, student);
    bool any = false, last = false;
    for (int i = 0; i < pile.count; i++)
        any |= last = pile.layers[i].work->outcome >= MODEL_AMBIGUOUS;
    if (model->students[student].overridden)
        return false;
    return model->terms.last_counts
               ? last
               : any && model_score(model, student, true) < MODEL_SEEN_POINTS + MODEL_HIDDEN_POINTS;
}

int model_attempts_used(const struct model *model, int student)
{
    struct pile pile = pile_up(model, student);
    int used = 0;
    for (int i = 0; i < pile.count; i++)
        used += pile.layers[i].work->outcome < MODEL_UNSUPPORTED;
    return used;
}

static uint64_t files_of(const struct model *model, int student)
{
    struct pile pile = pile_up(model, student);
    uint64_t files = 0;
    for (int i = 0; i < pile.count; i++)
        files |= UINT64_C(1) << pile.layers[i].work->files;
    return files;
}

bool model_shares_files(const struct model *model, int student)
{
    for (int other = 0; other < MODEL_STUDENTS; other++)
        if (other != student && files_of(model, student) & files_of(model, other))
            return true;
    return false;
}
