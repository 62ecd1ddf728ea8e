#pragma once

#include <jansson.h>

/*
 * The name of a student's page: safe on any system, and unlike those chosen before even where case
 * and accents are folded. `taken` is an object that starts empty. The caller frees the name.
 */
char *page_name_choose(const char *user, json_t *taken);
