for (const button of document.querySelectorAll('button.copy')) {
  button.addEventListener('click', () => navigator.clipboard.writeText(button.nextElementSibling.textContent))
}
