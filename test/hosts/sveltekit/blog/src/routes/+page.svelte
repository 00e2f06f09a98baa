<svelte:head><title>Home</title></svelte:head>
<nav>NAVIGATION</nav>
<main><h1>Home</h1></main>
