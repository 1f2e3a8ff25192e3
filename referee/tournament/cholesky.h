/* Solving with a symmetric, positive definite matrix. The work skips the zeros at the start of each
 * row, so it is quick when the sparse rows come first. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t size;
    double *cells; /* by rows; only the lower triangle is used */
    size_t *first; /* of each row: the column of its first cell that is not zero */
} Matrix;

/* All zeros. */
Matrix matrix_make(size_t size);
void matrix_free(Matrix *matrix);

static inline double *matrix_row(const Matrix *matrix, size_t row)
{
    return matrix->cells + row * matrix->size;
}

/* Replaces A by the triangular L for which A is L times its transpose. */
void cholesky_factor(Matrix *matrix);

/* Replaces b by the x for which Ax = b. */
void cholesky_solve(const Matrix *factor, double *vector);

/* Fills in the diagonal of the inverse of A. */
void cholesky_inverse_diagonal(const Matrix *factor, double *diagonal);
