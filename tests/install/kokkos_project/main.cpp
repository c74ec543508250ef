void print_sum_of_squares();

int main() { print_sum_of_squares(); }
