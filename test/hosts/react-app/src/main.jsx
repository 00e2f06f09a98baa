import { lazy, Suspense, useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { BrowserRouter, HashRouter, Link, Navigate, Route, Routes } from 'react-router'

const Router = import.meta.env.VITE_ROUTER === 'hash' ? HashRouter : BrowserRouter
const Weft = lazy(() => import('./weft.jsx'))

function Home() {
  useEffect(() => {
    fetch('/visits', { method: 'POST' }).catch(() => {})
  }, [])
  return (
    <>
      <h1>Loom</h1>
      <p>
        Loom weaves cloth. Start with <Link to="/guide/warp">the warp</Link>.
      </p>
      <button type="button" onClick={() => fetch('/pressed')}>
        Order
      </button>
    </>
  )
}

/** Its text comes from a request, two seconds after the menu is drawn. */
function Warp() {
  const [text, setText] = useState()
  useEffect(() => {
    const load = async () => setText((await (await fetch('/warp.json')).json()).text)
    const timer = setTimeout(load, 2000)
    return () => clearTimeout(timer)
  }, [])
  return (
    <>
      <title>Warp</title>
      <h1>Warp</h1>
      <p>{text ?? 'Loading…'}</p>
    </>
  )
}

createRoot(document.getElementById('root')).render(
  <Router>
    <nav>
      <Link to="/">Home</Link>
      <Link to="/guide/warp">Warp</Link>
      <Link to="/guide/weft">Weft</Link>
      <Link to="/old">Old guide</Link>
      <Link to="/broken">Broken link</Link>
      <Link to="/sign-out" rel="nofollow">
        Sign out
      </Link>
    </nav>
    <main>
      <Suspense>
        <Routes>
          <Route path="/" element={<Home />} />
          <Route path="/guide/warp" element={<Warp />} />
          <Route path="/guide/weft" element={<Weft />} />
          <Route path="/old" element={<Navigate to="/guide/weft" replace />} />
          <Route path="/sign-out" element={<h1>Signed out</h1>} />
          <Route path="*" element={<h1>Page not found</h1>} />
        </Routes>
      </Suspense>
    </main>
  </Router>,
)
