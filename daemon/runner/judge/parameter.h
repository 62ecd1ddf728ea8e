#pragma once

#include "exercise/signature.h"
#include "program/outline.h"

/* What one parameter's name, type and use say about it. */

enum parameter_type { TYPE_UNKNOWN, TYPE_NUMBER, TYPE_TEXT, TYPE_LIST, TYPE_OBJECT };

enum parameter_type parameter_type_of(const struct outline *outline,
                                      const struct parameter *parameter);

/* Whether its name has a word that students use for that role. */
bool parameter_is_named(const struct parameter *parameter, enum argument_role role);

/* ARGUMENT_DEFAULT unless the name fits exactly one of the pegs' roles. */
enum argument_role parameter_named_peg(const struct parameter *parameter);

/* Whether the function's body has its name, and then text that matches. */
bool parameter_is_followed_by(const struct function *function, const struct parameter *parameter,
                              const char *pattern);
