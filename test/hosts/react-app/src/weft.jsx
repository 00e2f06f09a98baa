export default function Weft() {
  return (
    <>
      <h1>Weft</h1>
      <p>Throw the shuttle through the shed.</p>
    </>
  )
}
