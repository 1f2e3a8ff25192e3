#include "tournament/cholesky.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

Matrix matrix_make(size_t size)
{
    return (Matrix){size, allocate(size * size, sizeof(double)), allocate(size, sizeof(size_t))};
}

void matrix_free(Matrix *matrix)
{
    free(matrix->cells);
    free(matrix->first);
    *matrix = (Matrix){0};
}

/* Four sums, so that one addition need not wait for the last. */
static double dot(const double *a, const double *b, size_t from, size_t to)
{
    double sums[4] = {0};
    for (; from + 4 <= to; from += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += a[from + lane] * b[from + lane];
    for (; from < to; from++)
        sums[0] += a[from] * b[from];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

void cholesky_factor(Matrix *matrix)
{
    for (size_t i = 0; i < matrix->size; i++) {
        double *row = matrix_row(matrix, i);
        size_t first = 0;
        while (first < i && row[first] == 0)
            first++;
        matrix->first[i] = first;
        for (size_t j = first; j < i; j++) {
            const double *above = matrix_row(matrix, j);
            row[j] = (row[j] - dot(row, above, MAX(first, matrix->first[j]), j)) / above[j];
        }
        row[i] = sqrt(row[i] - dot(row, row, first, i));
    }
}

/* Solves Lx = b in place, for a b that is zero before `start`. */
static void substitute_forward(const Matrix *factor, double *vector, size_t start)
{
    for (size_t i = start; i < factor->size; i++) {
        const double *row = matrix_row(factor, i);
        vector[i] = (vector[i] - dot(row, vector, MAX(start, factor->first[i]), i)) / row[i];
    }
}

void cholesky_solve(const Matrix *factor, double *vector)
{
    substitute_forward(factor, vector, 0);
    for (size_t i = factor->size; i-- > 0;) {
        const double *row = matrix_row(factor, i);
        vector[i] /= row[i];
        for (size_t j = factor->first[i]; j < i; j++)
            vector[j] -= row[j] * vector[i];
    }
}

void cholesky_inverse_diagonal(const Matrix *factor, double *diagonal)
{
    double *column = allocate(factor->size, sizeof *column);
    for (size_t i = 0; i < factor->size; i++) {
        for (size_t j = i; j < factor->size; j++)
            column[j] = j == i;
        substitute_forward(factor, column, i);
        diagonal[i] = dot(column, column, i, factor->size);
    }
    free(column);
}
