# SYCL, with Intel's DPC++ and its OpenCL runtime for CPUs.

install_dpcpp() { install_conda dpcpp dpcpp_linux-64=2025.3.2 intel-opencl-rt=2025.3.2 gxx_linux-64=13; }
