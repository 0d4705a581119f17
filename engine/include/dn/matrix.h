/* dn/matrix.h: affine transforms. Rotations are right-handed; `out` may be one of the inputs. */
#pragma once

#include <dn/vector.h>

/** Row-major. A point p becomes m[i][0] * p.x + m[i][1] * p.y + m[i][2] * p.z + m[i][3]. */
typedef struct DnMatrix {
    DnFixed m[3][4];
} DnMatrix;

#define DN_MATRIX_IDENTITY                                                                         \
    ((DnMatrix){                                                                                   \
        { { DN_FIXED_ONE, 0, 0, 0 }, { 0, DN_FIXED_ONE, 0, 0 }, { 0, 0, DN_FIXED_ONE, 0 } } })

/** out = T(position) Ry(yaw) Rx(pitch) Rz(roll): rolls, pitches, turns, then moves. */
void dn_matrix_from_pose(DnMatrix *out, DnVec3 position, DnAngle yaw, DnAngle pitch, DnAngle roll);

/** out = a b: applies b, then a. */
void dn_matrix_multiply(DnMatrix *out, const DnMatrix *a, const DnMatrix *b);

/** The inverse of a matrix that only rotates, mirrors and moves. */
void dn_matrix_invert_rigid(DnMatrix *out, const DnMatrix *matrix);

/* These five act in the matrix's own space: matrix = matrix X. */
void dn_matrix_rotate_x(DnMatrix *matrix, DnAngle angle);
void dn_matrix_rotate_y(DnMatrix *matrix, DnAngle angle);
void dn_matrix_rotate_z(DnMatrix *matrix, DnAngle angle);
void dn_matrix_translate(DnMatrix *matrix, DnVec3 offset);
void dn_matrix_scale(DnMatrix *matrix, DnVec3 factors);

/** Columns 0 to 2 are the transformed x, y and z axes; column 3 is the position. */
DN_INLINE DnVec3 dn_matrix_column(const DnMatrix *matrix, int column)
{
    return (DnVec3){ matrix->m[0][column], matrix->m[1][column], matrix->m[2][column] };
}

DN_INLINE void dn_matrix_set_column(DnMatrix *matrix, int column, DnVec3 v)
{
    matrix->m[0][column] = v.x;
    matrix->m[1][column] = v.y;
    matrix->m[2][column] = v.z;
}

/** Transforms a direction: the translation is left out. */
DN_INLINE DnVec3 dn_matrix_direction(const DnMatrix *matrix, DnVec3 direction)
{
    const DnFixed v[3] = { direction.x, direction.y, direction.z };
    return (DnVec3){ dn_fixed_from_wide(dn_dot3_wide(matrix->m[0], v)),
                     dn_fixed_from_wide(dn_dot3_wide(matrix->m[1], v)),
                     dn_fixed_from_wide(dn_dot3_wide(matrix->m[2], v)) };
}

DN_INLINE DnVec3 dn_matrix_point(const DnMatrix *matrix, DnVec3 point)
{
    return dn_vec3_add(dn_matrix_direction(matrix, point), dn_matrix_column(matrix, 3));
}

/** Transforms a direction by the transpose, which undoes a rotation. */
DnVec3 dn_matrix_direction_back(const DnMatrix *matrix, DnVec3 direction);
