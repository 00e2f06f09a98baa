<svelte:head><title>About</title></svelte:head>
<nav>NAVIGATION</nav>
<main><h1>About</h1><p>Since 1999.</p></main>
