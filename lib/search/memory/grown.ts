type NumberArray = Int32Array | Uint8Array | Float32Array | Float64Array;

/** The same array if it has room for `length` numbers, or else a copy with room to spare. */
export function grown<Numbers extends NumberArray>(numbers: Numbers, length: number): Numbers {
  if (length <= numbers.length) return numbers;
  const larger = new (numbers.constructor as new (length: number) => Numbers)(Math.ceil(length * 1.5));
  larger.set(numbers);
  return larger;
}
