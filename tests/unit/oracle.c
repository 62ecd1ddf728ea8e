#include "oracle.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

int oracle_position_count(int pegs, int disks)
{
    return disks == 0 ? 1 : pegs * oracle_position_count(pegs, disks - 1);
}

void oracle_position(int index, int pegs, int disks, char text[POSITION_SIZE])
{
    for (int disk = 0; disk < disks; disk++, index /= pegs)
        text[disk] = (char)('A' + index % pegs);
    text[disks] = '\0';
}

int oracle_index(const char *position, int pegs)
{
    return *position ? *position - 'A' + pegs * oracle_index(position + 1, pegs) : 0;
}

bool oracle_move(char *position, const char *allow, int from, int to)
{
    const char move[] = {(char)('A' + from), (char)('A' + to), '\0'};
    char *disk = strchr(position, move[0]), *blocker = strchr(position, move[1]);
    if (!strstr(allow, move) || !disk || (blocker && blocker < disk))
        return false;
    *disk = move[1];
    return true;
}

int *oracle_distances(const char *start, int pegs, const char *allow)
{
    int disks = (int)strlen(start), count = oracle_position_count(pegs, disks), queued = 1;
    int *distances = memory_new((size_t)count, sizeof(int));
    int *queue = memory_new((size_t)count, sizeof(int));
    memset(distances, -1, (size_t)count * sizeof(int));
    queue[0] = oracle_index(start, pegs);
    distances[queue[0]] = 0;
    for (int head = 0; head < queued; head++) {
        for (int move = 0; move < pegs * pegs; move++) {
            char position[POSITION_SIZE];
            oracle_position(queue[head], pegs, disks, position);
            if (!oracle_move(position, allow, move / pegs, move % pegs))
                continue;
            int next = oracle_index(position, pegs);
            if (distances[next] < 0) {
                distances[next] = distances[queue[head]] + 1;
                queue[queued++] = next;
            }
        }
    }
    free(queue);
    return distances;
}

void oracle_allow(uint64_t arcs, int pegs, char text[ALLOW_TEXT_SIZE])
{
    size_t length = 0;
    for (int move = 0; move < pegs * pegs; move++) {
        if (move / pegs == move % pegs)
            continue;
        if (arcs & 1) {
            text[length++] = (char)('A' + move / pegs);
            text[length++] = (char)('A' + move % pegs);
            text[length++] = ',';
        }
        arcs >>= 1;
    }
    text[length ? length - 1 : 0] = '\0';
}
