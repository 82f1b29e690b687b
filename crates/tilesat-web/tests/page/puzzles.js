// Inputs that several tests share.

export const HAND = "aabceefhilnooprsttuwy";

/** In a 5x8 box it takes far longer than any test waits. */
export const DENSE_HAND = "aabcdeeeefghiijklmnoopqrrsttuvwxyzaeinst";

export const REAL_POSITION = "512 256 64 8\n4 16 32 4\n2 8 0 0\n0 2 0 0";

export const FORTY_WORDS =
  `anchor bridge candle desert engine forest garden harbour island jungle kitchen lantern meadow
needle orchard planet quarry river saddle temple umbrella valley window yellow zebra basket castle dragon feather
glacier hammer insect ladder market number ocean pepper rocket silver thunder`.split(/\s+/);

/** A formula that is true if every variable is. */
export function satisfiable(variables, clauses) {
  const lines = Array.from({ length: clauses }, (_, index) => {
    const variable = (step) => ((index * step + step) % variables) + 1;
    return `${variable(1)} -${variable(3)} -${((index + 2) % variables) + 1} 0`;
  });
  return `p cnf ${variables} ${clauses}\n${lines.join("\n")}`;
}

export function linkOf(values) {
  return `#${new URLSearchParams({ v: "2", ...values })}`;
}
