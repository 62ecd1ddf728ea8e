#pragma once

#include "series.h"

/*
 * If a failing program makes the same moves whatever its input, judges it at the size that those
 * moves show. Otherwise NULL. The size is only a lower bound if that trial ran away unsolved.
 */
struct trial *fixed_size_judge(const struct series *series, struct bench *bench);
