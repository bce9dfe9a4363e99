/** Calls `onDrop` with a file dropped anywhere on the page, or a URL dragged from another page. */
export function listenForDrops(onDrop: (source: File | string) => unknown): void {
  const { classList } = document.body;
  // Drags that start on this page are ignored: its images and links are not the visitor's input.
  let isInternalDrag = false;
  const isAcceptable = (data: DataTransfer | null): data is DataTransfer =>
    !isInternalDrag &&
    !!data &&
    (data.types.includes('Files') || data.types.includes('text/uri-list'));
  addEventListener('dragstart', (event) => {
    if (!(event.target instanceof HTMLAnchorElement)) event.preventDefault();
    isInternalDrag = !event.defaultPrevented;
  });
  addEventListener('dragend', () => (isInternalDrag = false));
  addEventListener('dragover', (event) => {
    if (!isAcceptable(event.dataTransfer)) return;
    event.preventDefault();
    classList.add('dropping');
  });
  addEventListener('dragleave', () => classList.remove('dropping'));
  addEventListener('drop', (event) => {
    if (!isAcceptable(event.dataTransfer)) return;
    event.preventDefault();
    classList.remove('dropping');
    onDrop(event.dataTransfer.files[0] ?? event.dataTransfer.getData('URL'));
  });
}
