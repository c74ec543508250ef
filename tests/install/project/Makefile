# A user's Makefile, written for Kokkos.
CXX = $(KOKKOS_PATH)/bin/nvcc_wrapper
include $(KOKKOS_PATH)/Makefile.kokkos

vpath %.cpp $(dir $(firstword $(MAKEFILE_LIST)))

program: main.o solver/saxpy.o $(KOKKOS_LINK_DEPENDS)
	$(CXX) $(KOKKOS_LDFLAGS) $(notdir $^) $(KOKKOS_LIBS) -o $@

%.o: %.cpp $(KOKKOS_CPP_DEPENDS)
	$(CXX) $(KOKKOS_CPPFLAGS) $(KOKKOS_CXXFLAGS) -c $<
