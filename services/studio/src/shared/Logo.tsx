export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M5 9l3.5 8 3.5-6 3 6 4-11" />
    </svg>
  );
}
