#include "move_text.h"

void move_text_move(struct buffer *out, const char *wording, struct move move)
{
    for (const char *at = wording; *at; at++) {
        char letter = (char)(*at == 'F' ? 'A' + move.from : *at == 'T' ? 'A' + move.to : *at);
        if (*at == 'D' || *at == 'S' || *at == 'G')
            buffer_printf(out, "%d", *at == 'D' ? move.disk : *at == 'S' ? move.from : move.to);
        else
            buffer_append(out, &letter, 1);
    }
}

void move_text_tower(struct buffer *out, const char *wording, int disks, int from, int to)
{
    if (disks == 0)
        return;
    move_text_tower(out, wording, disks - 1, from, 3 - from - to);
    move_text_move(out, wording, (struct move){(uint8_t)from, (uint8_t)to, (uint8_t)disks, false});
    move_text_tower(out, wording, disks - 1, 3 - from - to, to);
}
