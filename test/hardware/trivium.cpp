/* Plays trivium.sv for trivium.ts, a cycle for each line of standard input.
 *
 * A line has rst, seed_valid, rdi_ready, and the ten bytes each of key and iv, in decimal. Its
 * answer has rdi_valid and the bytes of rdi_data in hex, as the rising edge finds them.
 */
#include <cstdint>
#include <iomanip>
#include <iostream>

#include "Vcore.h"

namespace {

void read_bytes(void *port, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unsigned byte = 0;
        std::cin >> byte;
        static_cast<uint8_t *>(port)[i] = static_cast<uint8_t>(byte);
    }
}

} // namespace

int main() {
    std::ios::sync_with_stdio(false);
    VerilatedContext context;
    context.threads(1);
    context.randReset(2);
    context.randSeed(1);
    Vcore core;

    std::cout << std::hex << std::setfill('0');
    while (!(std::cin >> std::ws).eof() && std::cin) {
        read_bytes(&core.rst, 1);
        read_bytes(&core.seed_valid, 1);
        read_bytes(&core.rdi_ready, 1);
        read_bytes(&core.key, 10);
        read_bytes(&core.iv, 10);
        core.clk = 0;
        core.eval();
        std::cout << unsigned{core.rdi_valid} << ' ';
        const auto *bytes = reinterpret_cast<const uint8_t *>(&core.rdi_data);
        for (size_t i = 0; i < sizeof core.rdi_data; i++) {
            std::cout << std::setw(2) << unsigned{bytes[i]};
        }
        std::cout << '\n';
        core.clk = 1;
        core.eval();
    }
}
