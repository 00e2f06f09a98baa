<svelte:head><title>First</title></svelte:head>
<nav>NAVIGATION</nav>
<main><h1>First</h1><p>Then <a href="second" rel="external">the second</a>.</p></main>
