#pragma once

#include "notation/infer/shape.h"

/*
 * Makes a shape of records with one skeleton, by finding their source, target and disk. False if
 * they do not name two pegs. The rules of the puzzle play no part.
 */
bool roles_find(struct shape *shape, const struct record *records, size_t count,
                const struct names *names);

/*
 * Lets the header of a table, such as "to,from,disk", state the roles of its columns. It may have
 * more of them than the shape, if the rows `continue` past its records.
 */
void roles_follow_header(struct shape *shape, const struct sample *sample,
                         const struct names *names, bool continues);
