#include <dn/matrix.h>

/* Turns column `from` towards column `to`. */
DN_INLINE void rotate_columns(DnMatrix *matrix, int from, int to, DnAngle angle)
{
    DnFixed sine = dn_sin(angle), cosine = dn_cos(angle);
    for (int row = 0; row < 3; row++) {
        DnFixed a = matrix->m[row][from], b = matrix->m[row][to];
        matrix->m[row][from] = dn_fixed_from_wide(dn_mul_wide(a, cosine) + dn_mul_wide(b, sine));
        matrix->m[row][to] = dn_fixed_from_wide(dn_mul_wide(b, cosine) - dn_mul_wide(a, sine));
    }
}

void dn_matrix_rotate_x(DnMatrix *matrix, DnAngle angle)
{
    rotate_columns(matrix, 1, 2, angle);
}

void dn_matrix_rotate_y(DnMatrix *matrix, DnAngle angle)
{
    rotate_columns(matrix, 2, 0, angle);
}

void dn_matrix_rotate_z(DnMatrix *matrix, DnAngle angle)
{
    rotate_columns(matrix, 0, 1, angle);
}

void dn_matrix_from_pose(DnMatrix *out, DnVec3 position, DnAngle yaw, DnAngle pitch, DnAngle roll)
{
    DnFixed sin_yaw = dn_sin(yaw), cos_yaw = dn_cos(yaw);
    DnFixed sin_pitch = dn_sin(pitch), cos_pitch = dn_cos(pitch);
    dn_matrix_set_column(out, 0, (DnVec3){ cos_yaw, 0, -sin_yaw });
    dn_matrix_set_column(
        out, 1,
        (DnVec3){ dn_fixed_mul(sin_yaw, sin_pitch), cos_pitch, dn_fixed_mul(cos_yaw, sin_pitch) });
    dn_matrix_set_column(
        out, 2,
        (DnVec3){ dn_fixed_mul(sin_yaw, cos_pitch), -sin_pitch, dn_fixed_mul(cos_yaw, cos_pitch) });
    dn_matrix_set_column(out, 3, position);
    if (roll != 0)
        dn_matrix_rotate_z(out, roll);
}

void dn_matrix_multiply(DnMatrix *out, const DnMatrix *a, const DnMatrix *b)
{
    /* MAC walks along memory, so it needs b's columns as rows. */
    DnFixed columns[4][3];
#pragma GCC unroll 4
    for (int column = 0; column < 4; column++) {
        columns[column][0] = b->m[0][column];
        columns[column][1] = b->m[1][column];
        columns[column][2] = b->m[2][column];
    }
    for (int row = 0; row < 3; row++) {
        const DnFixed *factors = a->m[row];
        DnFixed x = dn_fixed_from_wide(dn_dot3_wide(factors, columns[0]));
        DnFixed y = dn_fixed_from_wide(dn_dot3_wide(factors, columns[1]));
        DnFixed z = dn_fixed_from_wide(dn_dot3_wide(factors, columns[2]));
        out->m[row][3] = dn_fixed_from_wide(dn_dot3_wide(factors, columns[3])) + factors[3];
        out->m[row][0] = x;
        out->m[row][1] = y;
        out->m[row][2] = z;
    }
}

DnVec3 dn_matrix_direction_back(const DnMatrix *matrix, DnVec3 direction)
{
    return (DnVec3){ dn_vec3_dot(dn_matrix_column(matrix, 0), direction),
                     dn_vec3_dot(dn_matrix_column(matrix, 1), direction),
                     dn_vec3_dot(dn_matrix_column(matrix, 2), direction) };
}

void dn_matrix_invert_rigid(DnMatrix *out, const DnMatrix *matrix)
{
    DnVec3 x = dn_matrix_column(matrix, 0), y = dn_matrix_column(matrix, 1);
    DnVec3 z = dn_matrix_column(matrix, 2), position = dn_matrix_column(matrix, 3);
    *out = (DnMatrix){ { { x.x, x.y, x.z, 0 }, { y.x, y.y, y.z, 0 }, { z.x, z.y, z.z, 0 } } };
    dn_matrix_translate(out, dn_vec3_negate(position));
}

void dn_matrix_translate(DnMatrix *matrix, DnVec3 offset)
{
    dn_matrix_set_column(matrix, 3, dn_matrix_point(matrix, offset));
}

void dn_matrix_scale(DnMatrix *matrix, DnVec3 factors)
{
    for (int row = 0; row < 3; row++) {
        matrix->m[row][0] = dn_fixed_mul(matrix->m[row][0], factors.x);
        matrix->m[row][1] = dn_fixed_mul(matrix->m[row][1], factors.y);
        matrix->m[row][2] = dn_fixed_mul(matrix->m[row][2], factors.z);
    }
}
