// Iterative solvers of A x = b, in which A is any callable and x a View of any rank.
#pragma once

#include <sporos/linalg/solvers/bicgstab.hpp>
#include <sporos/linalg/solvers/conjugate_gradients.hpp>
#include <sporos/linalg/solvers/gmres.hpp>
