# CUDA with other compilers than the machine's nvcc.

# nvcc 12.9, as $toolchains/cu129.
install_nvcc_12_9() {
  install_conda cu129 cuda-version=12.9 cuda-{nvcc-tools,nvcc-impl,cudart-dev,cudart-static,cccl}=12.9 libcurand-dev
}

# The same toolkit as $toolchains/cuda, in the folders where NVIDIA puts it and clang looks for it.
install_cuda_for_clang() {
  install_nvcc_12_9
  mkdir -p "$toolchains/cuda/bin"
  ln -sfn ../cu129/targets/x86_64-linux/include "$toolchains/cuda/include"
  ln -sfn ../cu129/targets/x86_64-linux/lib "$toolchains/cuda/lib64"
  ln -sfn ../cu129/nvvm "$toolchains/cuda/nvvm"
  ln -sf ../../cu129/bin/{ptxas,fatbinary,nvlink} "$toolchains/cuda/bin"
}
