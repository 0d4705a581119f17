/* What the names of objects and materials say about their faces. */
#pragma once

#include "compile/level/source.h"

typedef struct RoleRules RoleRules;

/* The usual editors' names, and before them the user's. `options` may be NULL. */
RoleRules *role_rules_new(const Options *options);
void role_rules_free(RoleRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoleRules, role_rules_free)

typedef struct RoleMatch {
    enum { MATCH_NONE, MATCH_USUAL, MATCH_USER } strength;
    guint role; /* ROLE_ bits; drawn and solid where nothing matches. */
} RoleMatch;

RoleMatch role_of_name(const RoleRules *rules, const char *name);
RoleMatch role_of_material(const RoleRules *rules, const Material *material);

/* The user's rules reach an object from its parents too. */
RoleMatch role_of_node(const RoleRules *rules, const Scene *scene, guint node);

/* Sets each polygon's tag. Its material decides, unless its object's match is as strong. */
void roles_assign(const RoleRules *rules, Scene *scene);

/* "ent_GoldRing.004" gives "gold_ring". A new string. */
char *role_entity_type(const char *name);
