export default function Page() {
  return <h1>Post</h1>
}
