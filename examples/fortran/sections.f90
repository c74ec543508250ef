! Passes sections of two arrays to the kernel in kernels.cpp, and checks the result against Fortran's own.
program sections
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none

  ! Each function returns 0 if all went well.
  interface
    integer(c_int) function kernels_initialize() bind(c)
      import
    end function

    integer(c_int) function kernels_finalize() bind(c)
      import
    end function

    ! y = y + x**2
    integer(c_int) function kernels_add_squares(x, y) bind(c)
      import
      real(c_double), intent(in) :: x(:, :)
      real(c_double), intent(inout) :: y(:, :)
    end function
  end interface

  real(c_double) :: x(40, 30), y(100, 60), expected(100, 60)
  integer :: k

  x = reshape([(k, k = 1, size(x))], shape(x))
  y = reshape([(-k, k = 1, size(y))], shape(y))
  expected = y
  expected(2:80:2, 11:40) = y(2:80:2, 11:40) + x**2

  if (kernels_initialize() /= 0) error stop "The kernels did not start."
  if (kernels_add_squares(x, y(2:80:2, 11:40)) /= 0) error stop "The kernel failed."
  k = 9
  if (kernels_add_squares(x(k:1, :), y(1:0, 1:30)) /= 0) error stop "The kernel failed on an empty section."

  print "(a)", "A section that goes backwards must be refused:"
  if (kernels_add_squares(x(40:1:-1, :), y(1:40, 1:30)) == 0) error stop "It was not."
  if (kernels_finalize() /= 0) error stop "The kernels did not stop."

  ! All are whole numbers, so they are exact. What lies between the elements of the section must not have changed.
  print "(a, i0, a, i0)", "wrong elements: ", count(.not. abs(y - expected) <= 0), " of ", size(y)
  if (.not. all(abs(y - expected) <= 0)) error stop "The result is wrong."
end program
